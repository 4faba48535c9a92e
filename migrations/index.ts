import { Platform1798761600001 } from './1798761600001-platform.js';
import { Accounts1798761600002 } from './1798761600002-accounts.js';
import { Articles1798761600003 } from './1798761600003-articles.js';
import { Gathering1798761600004 } from './1798761600004-gathering.js';
import { Analysis1798761600005 } from './1798761600005-analysis.js';
import { Digests1798761600006 } from './1798761600006-digests.js';
import { Assignments1798761600007 } from './1798761600007-assignments.js';
import { Editorial1798761600008 } from './1798761600008-editorial.js';
import { Search1798761600009 } from './1798761600009-search.js';
import { Statistics1798761600010 } from './1798761600010-statistics.js';
import { Exchange1798761600011 } from './1798761600011-exchange.js';
import { Crawling1798761600012 } from './1798761600012-crawling.js';
import { Media1798761600013 } from './1798761600013-media.js';
import { Periodicals1798761600014 } from './1798761600014-periodicals.js';
import { Stories1798761600015 } from './1798761600015-stories.js';
import { Entities1798761600016 } from './1798761600016-entities.js';
import { Topics1798761600018 } from './1798761600018-topics.js';
import { Notices1798761600020 } from './1798761600020-notices.js';
import { Comments1798761600021 } from './1798761600021-comments.js';
import { Delivery1798761600022 } from './1798761600022-delivery.js';
import { Ontology1798761600036 } from './1798761600036-ontology.js';
import { Triage1798761600052 } from './1798761600052-triage.js';
import { Orders1798761600024 } from './1798761600024-orders.js';
import { LastPublished1798761600060 } from './1798761600060-last-published.js';
import { SourceAddresses1798761600101 } from './1798761600101-source-addresses.js';
import { UnsentMail1798761600102 } from './1798761600102-unsent-mail.js';
import { Money1798761600103 } from './1798761600103-money.js';
import { Writing1798761600104 } from './1798761600104-writing.js';
import { Decisions1798761600105 } from './1798761600105-decisions.js';
import { Planning1798761600106 } from './1798761600106-planning.js';
import { UnknownTone1798761600108 } from './1798761600108-unknown-tone.js';
import { Pipeline1798761600109 } from './1798761600109-pipeline.js';
import { Suppliers1798761600110 } from './1798761600110-suppliers.js';
import { Leases1798761600111 } from './1798761600111-leases.js';

export const migrations = [
  Platform1798761600001,
  Accounts1798761600002,
  Articles1798761600003,
  Gathering1798761600004,
  Analysis1798761600005,
  Digests1798761600006,
  Assignments1798761600007,
  Editorial1798761600008,
  Search1798761600009,
  Statistics1798761600010,
  Exchange1798761600011,
  Crawling1798761600012,
  Media1798761600013,
  Periodicals1798761600014,
  Stories1798761600015,
  Entities1798761600016,
  Topics1798761600018,
  Notices1798761600020,
  Comments1798761600021,
  Delivery1798761600022,
  Ontology1798761600036,
  Orders1798761600024,
  Triage1798761600052,
  LastPublished1798761600060,
  SourceAddresses1798761600101,
  UnsentMail1798761600102,
  Money1798761600103,
  Writing1798761600104,
  Decisions1798761600105,
  Planning1798761600106,
  UnknownTone1798761600108,
  Pipeline1798761600109,
  Suppliers1798761600110,
  Leases1798761600111,
];

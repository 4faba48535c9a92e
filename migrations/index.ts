import { Platform1798761600001 } from './1798761600001-platform.js';
import { Accounts1798761600002 } from './1798761600002-accounts.js';
import { Articles1798761600003 } from './1798761600003-articles.js';
import { Gathering1798761600004 } from './1798761600004-gathering.js';
import { Analysis1798761600005 } from './1798761600005-analysis.js';
import { Search1798761600009 } from './1798761600009-search.js';

export const migrations = [
  Platform1798761600001,
  Accounts1798761600002,
  Articles1798761600003,
  Gathering1798761600004,
  Analysis1798761600005,
  Search1798761600009,
];

import { migrations } from '../../migrations/index.js';
import { ApiKeyEntity, SessionEntity, UserEntity } from '../accounts/index.js';
import { AuditEntryEntity } from '../operations/index.js';
import { ArticleEntity } from '../articles/index.js';
import { DigestSuggestionEntity } from '../audience/suggested-digests/index.js';
import { TopicEntity, CategoryEntity, DictionaryTermEntity } from '../pipeline/index.js';
import { SubscriptionEntity, WebhookEntity } from '../audience/delivery/index.js';
import { AssignmentEntity } from '../newsroom/assignments/index.js';
import { DigestEntity, DigestPlanEntity } from '../newsroom/digests/index.js';
import { ProxyEntity, SightingEntity, SourceEntity, SourceRunEntity } from '../intake/index.js';
import { RevisionEntity } from '../newsroom/editorial/index.js';
import { NoticeEntity } from '../newsroom/notices/index.js';
import { PeriodicalEntity } from '../newsroom/periodicals/index.js';
import type { DatabaseLayout } from '../platform/database/open.js';
import { DeliveryEntity, TaskEntity } from '../platform/index.js';
import { CommentEntity } from '../audience/comments/index.js';
import { OrderEntity } from '../audience/orders/index.js';

export const databaseLayout: DatabaseLayout = {
  migrations,
  entities: [
    UserEntity,
    SessionEntity,
    ApiKeyEntity,
    TaskEntity,
    DeliveryEntity,
    SubscriptionEntity,
    WebhookEntity,
    ArticleEntity,
    ProxyEntity,
    SourceEntity,
    SourceRunEntity,
    SightingEntity,
    CategoryEntity,
    DictionaryTermEntity,
    DigestEntity,
    DigestPlanEntity,
    PeriodicalEntity,
    DigestSuggestionEntity,
    TopicEntity,
    AssignmentEntity,
    RevisionEntity,
    NoticeEntity,
    AuditEntryEntity,
    OrderEntity,
    CommentEntity,
  ],
};

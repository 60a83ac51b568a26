export type { QueryHit, QueryOptions } from './query.js';

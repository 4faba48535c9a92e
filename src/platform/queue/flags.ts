// The queue's public view of its jobs shows their flags, so what must be read back is also written there.

/**
 * SQL, from the texts `payload` and `job_key`. Backups need the payload, which the view leaves out.
 * `keyed` stays when the key passes to a later job.
 */
export const FLAGS_OF_JOB = `array['payload ' || coalesce(payload, '{}')]
  || case when job_key is not null then array['keyed'] end`;

/** SQL, for a row of `graphile_worker.jobs`. */
export const PAYLOAD_OF_JOB = `(
  select substr(flag, length('payload ') + 1) from jsonb_object_keys(flags) as flag where starts_with(flag, 'payload '))`;

// What this process counts as it works. Labels come from fixed lists, never from a request.
import { Histogram, Registry } from 'prom-client';

export const processMetrics = new Registry();

export const requestSeconds = new Histogram({
  name: 'gleaner_http_request_duration_seconds',
  help: 'Time to answer an HTTP request.',
  labelNames: ['route', 'status'],
  buckets: [0.001, 0.005, 0.025, 0.1, 0.5, 2.5, 10],
  registers: [processMetrics],
});

export const jobSeconds = new Histogram({
  name: 'gleaner_job_duration_seconds',
  help: 'Time to run a queued job.',
  labelNames: ['job_name', 'outcome'],
  buckets: [0.01, 0.1, 1, 10, 60, 600],
  registers: [processMetrics],
});

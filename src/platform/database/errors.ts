/** PostgreSQL's five-character error code, from `pg` or TypeORM. */
export function sqlState(error: unknown): string | undefined {
  if (error instanceof Error && 'severity' in error && 'code' in error) return String(error.code);
  return undefined;
}

export function isUniqueViolation(error: unknown): boolean {
  return sqlState(error) === '23505';
}

/** A field that may be null becomes optional instead. */
type Given<Fields> = { [Name in keyof Fields]?: NonNullable<Fields[Name]> } & {
  [Name in keyof Fields as null extends Fields[Name] ? never : Name]: Fields[Name];
};

/** The fields that an input gives, for spreading over defaults or over a stored row. */
export function withoutNulls<Fields extends object>(fields: Fields): Given<Fields> {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value != null)) as Given<Fields>;
}

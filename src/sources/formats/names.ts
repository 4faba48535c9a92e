/** "Family, Given", split at its commas and with an optional suffix in either place, as it is spoken. */
export function spokenName(parts: string[]): string {
  const [family, ...others] = parts.map((part) => part.trim());
  // Alone after the comma, "IV" is somebody's initials.
  const suffix = others.length > 1 ? /^(?:[JS]r\.?|II|III|IV)$/ : /^[JS]r\.?$/;
  const given = others.filter((part) => part !== '' && !suffix.test(part));
  if (given.length > 1) return [family, ...others].join(', ');
  return [...given, family, ...others.filter((part) => suffix.test(part))].filter(Boolean).join(' ');
}

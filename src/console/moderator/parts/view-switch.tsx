import { SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props<Value extends string> {
  label: string;
  views: Record<Value, string>;
  value: Value;
  onChange(value: string): void;
}

/** The view that the address names, or else the first. */
export function viewOf<Value extends string>(views: Record<Value, string>, named: string | undefined): Value {
  return (named && Object.hasOwn(views, named) ? named : Object.keys(views)[0]) as Value;
}

export function ViewSwitch<Value extends string>({ label, views, value, onChange }: Props<Value>): ReactNode {
  const data = Object.entries<string>(views).map(([view, name]) => ({ value: view, label: name }));
  return <SegmentedControl aria-label={label} size="xs" data={data} value={value} onChange={onChange} />;
}

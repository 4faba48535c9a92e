// Draws the form for an adapter's settings from its JSON Schema, so that a plug-in's adapter needs no screen.
import {
  Checkbox,
  Fieldset,
  NativeSelect,
  NumberInput,
  PasswordInput,
  Stack,
  TagsInput,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { labelOf } from '../../shared/format.js';

export interface JsonSchema {
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  enum?: unknown[];
  minimum?: number;
  maximum?: number;
  writeOnly?: boolean;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  propertyNames?: { enum?: string[] };
  additionalProperties?: JsonSchema | boolean;
}

export type Config = Record<string, unknown>;

/** An object's fields. A record whose keys come from a list has one for each key. */
function fieldsOf({ properties, propertyNames, additionalProperties }: JsonSchema): [string, JsonSchema][] {
  if (properties) return Object.entries(properties);
  if (typeof additionalProperties !== 'object') return [];
  return propertyNames?.enum?.map((name) => [name, additionalProperties]) ?? [];
}

function labelOfKey(key: string): string {
  return labelOf(key.replace(/(?<=[a-z])(?=[A-Z])/g, '_')).replace(
    /\b(api|url|pdf|doi|html|id)(?=s?\b)/gi,
    (word) => word.toUpperCase(),
  );
}

/** What is not JSON goes to the server as text, which takes it or says what is wrong. */
function parseLoosely(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}

interface FieldProps {
  name: string;
  schema: JsonSchema;
  value: unknown;
  isRequired: boolean;
  /** The source exists, so a secret that is left blank keeps its stored value. */
  isSaved: boolean;
  onChange: (value: unknown) => void;
}

function Field({ name, schema, value, isRequired, isSaved, onChange }: FieldProps): ReactNode {
  const [startsOpen] = useState(isRequired || value !== undefined);
  const label = schema.title ?? labelOfKey(name);
  const description = schema.description?.replaceAll('`', '');
  const keepsSecret = isSaved && schema.writeOnly;
  const common = { label, description, required: isRequired && !keepsSecret };
  const fallback = ['string', 'number'].includes(typeof schema.default) ? String(schema.default) : undefined;
  const placeholder = keepsSecret ? 'Unchanged' : fallback;

  if (fieldsOf(schema).length > 0) {
    return (
      <details open={startsOpen}>
        <Text component="summary" size="sm" fw={500}>
          {label}
        </Text>
        <Fieldset legend={description ?? label} mt="xs">
          <ConfigFields
            schema={schema}
            value={(value ?? {}) as Config}
            isSaved={isSaved}
            isOptional={!isRequired && value === undefined}
            onChange={(next) => onChange(Object.keys(next).length > 0 ? next : undefined)}
          />
        </Fieldset>
      </details>
    );
  }
  if (schema.enum) {
    const choices = schema.enum;
    return (
      <NativeSelect
        {...common}
        data={[...(fallback ? [] : ['']), ...choices.map(String)]}
        value={String(value ?? fallback ?? '')}
        onChange={({ currentTarget }) =>
          onChange(choices.find((choice) => String(choice) === currentTarget.value))
        }
      />
    );
  }
  if (schema.type === 'boolean') {
    return (
      <Checkbox
        label={label}
        description={description}
        checked={Boolean(value ?? schema.default)}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    );
  }
  if (schema.type === 'integer' || schema.type === 'number') {
    return (
      <NumberInput
        {...common}
        placeholder={placeholder}
        min={schema.minimum}
        max={schema.maximum}
        allowDecimal={schema.type === 'number'}
        value={(value as number | undefined) ?? ''}
        onChange={(next) => onChange(next === '' ? undefined : Number(next))}
      />
    );
  }
  if (schema.type === 'array' && schema.items?.type === 'string') {
    return (
      <TagsInput
        {...common}
        placeholder="Enter adds one"
        splitChars={[]}
        value={(value ?? []) as string[]}
        onChange={(next) => onChange(next.length > 0 ? next : undefined)}
      />
    );
  }
  if (schema.type === 'string') {
    const Input = schema.writeOnly ? PasswordInput : TextInput;
    return (
      <Input
        {...common}
        placeholder={placeholder}
        autoComplete={schema.writeOnly ? 'new-password' : 'off'}
        value={(value as string | undefined) ?? ''}
        onChange={(event) => onChange(event.currentTarget.value || undefined)}
      />
    );
  }
  return (
    <Textarea
      {...common}
      placeholder={placeholder ?? 'As JSON'}
      rows={2}
      defaultValue={value === undefined ? '' : JSON.stringify(value)}
      onChange={(event) => onChange(parseLoosely(event.currentTarget.value))}
    />
  );
}

interface Props {
  schema: JsonSchema;
  value: Config;
  isSaved: boolean;
  /** The whole object may be left out, and so far is. */
  isOptional?: boolean;
  onChange: (value: Config) => void;
}

export function ConfigFields({ schema, value, isSaved, isOptional, onChange }: Props): ReactNode {
  function change(name: string, next: unknown): void {
    onChange(
      Object.fromEntries(Object.entries({ ...value, [name]: next }).filter(([, each]) => each !== undefined)),
    );
  }
  return (
    <Stack gap="sm">
      {fieldsOf(schema).map(([name, field]) => (
        <Field
          key={name}
          name={name}
          schema={field}
          value={value[name]}
          isSaved={isSaved}
          isRequired={!isOptional && Boolean(schema.required?.includes(name))}
          onChange={(next) => change(name, next)}
        />
      ))}
    </Stack>
  );
}

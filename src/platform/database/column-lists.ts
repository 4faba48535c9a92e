import type { EntitySchema } from 'typeorm';
import { snakeCase } from './naming.js';

/** The parts of statements that read a batch of rows, or write one that is given as a JSON array. */
export interface ColumnLists {
  /** `pdf_url, tags` */
  columns: string;
  /** `"pdfUrl", "tags"` */
  fields: string;
  /** `pdf_url as "pdfUrl", tags as "tags"` */
  selected: string;
  /** `"pdfUrl" text, "tags" text[]`, for `jsonb_to_recordset`. */
  typed: string;
  /** `given."pdfUrl", given."tags"` */
  given: string;
}

export function columnLists<Row>(
  entity: EntitySchema<Row>,
  fields: readonly (keyof Row & string)[],
): ColumnLists {
  const list = (item: (field: keyof Row & string) => string): string => fields.map(item).join(', ');
  return {
    columns: list(snakeCase),
    fields: list((field) => `"${field}"`),
    selected: list((field) => `${snakeCase(field)} as "${field}"`),
    typed: list((field) => {
      const column = entity.options.columns[field];
      return `"${field}" ${column?.type}${column?.array ? '[]' : ''}`;
    }),
    given: list((field) => `given."${field}"`),
  };
}

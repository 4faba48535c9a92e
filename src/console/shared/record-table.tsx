import { ActionIcon, Menu, Table, Text, VisuallyHidden } from '@mantine/core';
import { Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import classes from './record-table.module.css';

interface Props<Row> {
  label: string;
  rows: Row[];
  /** What each cell shows, by the column's heading. The first column names the row. */
  columns: Record<string, (row: Row) => ReactNode>;
  actions?: (row: Row) => ReactNode;
}

/** A table whose rows fold into blocks on a phone. */
export function RecordTable<Row extends { id: string }>({
  label,
  rows,
  columns,
  actions,
}: Props<Row>): ReactNode {
  return (
    <Table aria-label={label} className={classes.table} verticalSpacing={8} borderColor="var(--hairline)">
      <Table.Thead>
        <Table.Tr>
          {Object.keys(columns).map((heading) => (
            <Table.Th key={heading}>{heading}</Table.Th>
          ))}
          {actions && (
            <Table.Th>
              <VisuallyHidden>Actions</VisuallyHidden>
            </Table.Th>
          )}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map((row) => (
          <Table.Tr key={row.id}>
            {Object.entries(columns).map(([heading, cell]) => (
              <Table.Td key={heading} data-heading={heading}>
                {cell(row)}
              </Table.Td>
            ))}
            {actions && (
              <Table.Td className={classes.actions}>
                <div>{actions(row)}</div>
              </Table.Td>
            )}
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

interface NamedProps {
  name: ReactNode;
  /** A quieter second line. */
  detail?: ReactNode;
  error?: string | null;
}

/** A row's first cell. */
export function Named({ name, detail, error }: NamedProps): ReactNode {
  return (
    <>
      <div className={classes.name}>{name}</div>
      {detail && (
        <Text component="div" size="xs" c="dimmed">
          {detail}
        </Text>
      )}
      {error && (
        <Text size="xs" c="var(--mantine-color-error)">
          {error}
        </Text>
      )}
    </>
  );
}

/** `items` holds what each entry does, by its label. */
export function RowMenu({ name, items }: { name: string; items: Record<string, () => unknown> }): ReactNode {
  return (
    <Menu position="bottom-end" shadow="md" width={180}>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" aria-label={`Actions for ${name}`}>
          <Ellipsis size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        {Object.entries(items).map(([label, act]) => (
          <Menu.Item key={label} onClick={() => void act()}>
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

import { Kind, type FieldNode, type FragmentDefinitionNode, type SelectionNode } from 'graphql';

export type Fragments = Record<string, FragmentDefinitionNode>;

/** The fields selected directly under these, also by way of fragments. */
export function fieldsOf(parents: readonly FieldNode[], fragments: Fragments): FieldNode[] {
  const fields: FieldNode[] = [];
  // A set visits each fragment's selections once, however often it is spread.
  const selections = new Set<SelectionNode>(
    parents.flatMap((parent) => parent.selectionSet?.selections ?? []),
  );
  for (const selection of selections) {
    if (selection.kind === Kind.FIELD) {
      fields.push(selection);
      continue;
    }
    const fragment = selection.kind === Kind.INLINE_FRAGMENT ? selection : fragments[selection.name.value];
    for (const inner of fragment?.selectionSet.selections ?? []) selections.add(inner);
  }
  return fields;
}

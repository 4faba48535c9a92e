import { Select, TextInput } from '@mantine/core';
import { useEffect, useState, type ReactNode, type RefObject } from 'react';
import { useMutation, useQuery } from '../../api/hooks.js';
import { closeDialog, DialogFrame, openDialog } from '../../shared/dialog-form.js';
import { labelOf } from '../../shared/format.js';
import { TagPhrase, TagTypes, type TaggableArticle } from './article.generated.js';

/** The words that are selected inside an element; empty when there are none. */
export function useSelectedPhrase(element: RefObject<HTMLElement>): string {
  const [phrase, setPhrase] = useState('');
  useEffect(() => {
    function read(): void {
      const selection = getSelection();
      const isInside = selection && element.current?.contains(selection.anchorNode);
      setPhrase(isInside ? selection.toString().trim().replace(/\s+/g, ' ') : '');
    }
    document.addEventListener('selectionchange', read);
    return () => document.removeEventListener('selectionchange', read);
  }, [element]);
  return phrase;
}

function TagForm({ article, selected }: { article: TaggableArticle; selected: string }): ReactNode {
  const types = useQuery(TagTypes, {}).data?.entityTypes ?? [];
  const [phrase, setPhrase] = useState(selected);
  const [type, setType] = useState<string | null>(null);
  const [entityId, setEntityId] = useState<string | null>(null);
  const tag = useMutation(TagPhrase, {
    success: 'Tagged. Other articles follow shortly.',
    onSuccess: closeDialog,
  });

  return (
    <DialogFrame
      action="Tag"
      isPending={tag.isPending}
      onSubmit={() => tag.mutate({ articleId: article.id, phrase, type, entityId })}
    >
      <TextInput
        label="Phrase"
        description="Whole words of this article. They will be recognised in every article, in any inflection."
        required
        data-autofocus
        value={phrase}
        onChange={(event) => setPhrase(event.target.value)}
      />
      <Select
        label="Type"
        placeholder="Any name"
        searchable
        data={types.map(({ name }) => ({ value: name, label: labelOf(name) }))}
        value={type}
        onChange={setType}
      />
      {article.entities.length > 0 && (
        <Select
          label="Another name for"
          placeholder="Nothing: it is a name of its own"
          searchable
          data={article.entities.map(({ id, name }) => ({ value: id, label: name }))}
          value={entityId}
          onChange={setEntityId}
        />
      )}
    </DialogFrame>
  );
}

export function tagPhrase(article: TaggableArticle, selected: string): void {
  openDialog('Tag a phrase', <TagForm article={article} selected={selected} />);
}

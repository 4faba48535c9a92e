import { Button, MultiSelect, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useMutation } from '../../api/hooks.js';
import { closeDialog, DialogFrame, openDialog } from '../../shared/dialog-form.js';
import { useCategoryChoices } from '../parts/choices.js';
import { ResetCategories, SetCategories, type CategorisedArticle } from './article.generated.js';

const BASES = {
  MODERATOR: 'chosen by a moderator',
  RULE: 'by a rule',
  MODEL: 'guessed',
  SOURCE: 'from its source',
};

export function categoryIdsOf(article: CategorisedArticle): string[] {
  return article.categoryAssignments?.map(({ category }) => category.id) ?? [];
}

export function CategoryReasons({ article }: { article: CategorisedArticle }): ReactNode {
  return article.categoryAssignments?.map(({ category, basis, confidence, terms }) => (
    <Text key={category.id} size="xs" c="dimmed">
      <Text span inherit fw={600} c="var(--mantine-color-text)">
        {category.name}
      </Text>{' '}
      {BASES[basis]}
      {basis === 'MODEL' && `, ${Math.round(confidence * 100)}% sure`}
      {terms.length > 0 && `: ${terms.join(', ')}`}
    </Text>
  ));
}

function CategoryForm({ article }: { article: CategorisedArticle }): ReactNode {
  const choices = useCategoryChoices();
  const [categoryIds, setCategoryIds] = useState(categoryIdsOf(article));
  const [isListOpen, setListOpen] = useState(false);
  const options = { success: 'The categories are saved.', onSuccess: closeDialog };
  const save = useMutation(SetCategories, options);
  const reset = useMutation(ResetCategories, options);
  function choose(ids: string[]): void {
    setCategoryIds(ids);
    setListOpen(false);
  }

  return (
    <DialogFrame
      action="Save"
      isPending={save.isPending}
      onSubmit={() => save.mutate({ articleId: article.id, categoryIds })}
    >
      <div>
        <CategoryReasons article={article} />
      </div>
      <MultiSelect
        label="Categories"
        description="The main one first. Gleaner learns from your choice."
        nothingFoundMessage="No such category"
        data-autofocus
        searchable
        hidePickedOptions
        selectFirstOptionOnChange
        data={choices}
        value={categoryIds}
        onChange={choose}
        // It opens on a click or on typing, and not on focus, so that it does not cover the buttons.
        dropdownOpened={isListOpen}
        onClick={() => setListOpen(true)}
        onSearchChange={(text) => setListOpen(text !== '')}
        onKeyDown={({ key }) => key === 'ArrowDown' && setListOpen(true)}
        onBlur={() => setListOpen(false)}
      />
      {article.categoriesCorrected && (
        <Button
          variant="subtle"
          size="xs"
          mr="auto"
          loading={reset.isPending}
          onClick={() => reset.mutate({ articleId: article.id })}
        >
          Let Gleaner decide again
        </Button>
      )}
    </DialogFrame>
  );
}

export function correctCategories(article: CategorisedArticle): void {
  openDialog('Correct the categories', <CategoryForm article={article} />);
}

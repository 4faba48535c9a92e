import { useState } from 'react';
import { useMutation } from '../../api/hooks.js';
import { useFilters } from '../../shared/use-filters.js';
import { SetTriaged } from './inbox.generated.js';
import type { Inbox } from './use-inbox.js';

// The next key must find the address already changed, and the Back button should not retrace every key.
const AT_ONCE = { replace: true, flushSync: true };

/** Stories go by the ids of their lead articles. */
export interface Triage {
  currentId: string | undefined;
  pickedIds: string[];
  /** What a command acts on: the picked stories, or else the current one. */
  targetIds: string[];
  canUndo: boolean;
  move(step: 1 | -1): void;
  togglePick(id: string | undefined): void;
  clearPicks(): void;
  /** Marks the targets as done or, among the done ones, as to do. */
  toggleDone(): void;
  undo(): void;
}

export function useTriage({ items, view, pages }: Inbox): Triage {
  const [{ item }, setFilters] = useFilters('item', 'report');
  const [pickedIds, setPickedIds] = useState<string[]>([]);
  const [history, setHistory] = useState<{ articleIds: string[]; triaged: boolean }[]>([]);
  const mark = useMutation(SetTriaged);
  const ids = items.map(({ lead }) => lead.id);

  // A story that arrives at the top must not replace the one that is being read.
  const [firstSeenId, setFirstSeenId] = useState<string>();
  const defaultId = ids.find((id) => id === firstSeenId) ?? ids[0];
  if (defaultId !== firstSeenId) setFirstSeenId(defaultId);
  const currentId = item ?? defaultId;
  const position = ids.indexOf(currentId ?? '');
  const targetIds = pickedIds.length > 0 || !currentId ? pickedIds : [currentId];
  const show = (id: string | undefined): void => setFilters({ item: id, report: null }, AT_ONCE);

  return {
    currentId,
    pickedIds,
    targetIds,
    canUndo: history.length > 0,
    move(step) {
      if (ids[position + step]) show(ids[position + step]);
      if (position + 3 >= ids.length && pages.hasNextPage) void pages.fetchNextPage({ cancelRefetch: false });
    },
    togglePick(id) {
      if (id) {
        setPickedIds((picked) =>
          picked.includes(id) ? picked.filter((other) => other !== id) : [...picked, id],
        );
      }
    },
    clearPicks: () => setPickedIds([]),
    toggleDone() {
      if (targetIds.length === 0) return;
      const change = { articleIds: targetIds, triaged: view !== 'done' };
      mark.mutate(change);
      setHistory([...history, change]);
      setPickedIds([]);
      const stays = (id: string): boolean => !targetIds.includes(id);
      if (currentId && !stays(currentId)) show(ids.slice(position + 1).find(stays) ?? ids.findLast(stays));
    },
    undo() {
      const last = history.at(-1);
      if (!last) return;
      mark.mutate({ ...last, triaged: !last.triaged });
      setHistory(history.slice(0, -1));
      show(last.articleIds[0]);
    },
  };
}

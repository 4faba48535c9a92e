import { NativeSelect, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { request } from '../api/client.js';
import { DialogForm } from '../shared/dialog-form.js';
import { StartArticle, type OwnAssignment } from './work.generated.js';

const FORMATS = [
  { value: 'html', label: 'Rich text' },
  { value: 'markdown', label: 'Markdown' },
];

export function StartArticleForm({ assignment }: { assignment?: OwnAssignment }): ReactNode {
  const navigate = useNavigate();
  const form = useForm({ initialValues: { title: assignment?.digest.title ?? '', format: 'html' } });
  const { title, format } = form.values;
  // A second try in this dialog is a repeat, while opening it again means another draft.
  const [requestKey] = useState(() => String(Math.random()));
  return (
    <DialogForm
      action="Open the editor"
      save={() =>
        request(StartArticle, { input: { title, [format]: '', assignmentId: assignment?.id, requestKey } })
      }
      onSaved={({ createArticle }) => void navigate(`/write/articles/${createArticle.id}`)}
    >
      <TextInput label="Working title" required data-autofocus {...form.getInputProps('title')} />
      <NativeSelect label="Write in" data={FORMATS} {...form.getInputProps('format')} />
    </DialogForm>
  );
}

import { Button, FileButton, Group, Text, Textarea } from '@mantine/core';
import { ImagePlus } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useAction } from '../../api/hooks.js';
import type { Content } from './backups.js';
import classes from './editor.module.css';
import type { BodyProps } from './rich-body.js';
import { IMAGE_TYPES, uploadImage } from './upload-image.js';

const NOTES = {
  markdown: 'Markdown, with tables and strikethrough.',
  html: 'This article has markup that the rich editor would drop, so it is edited as HTML.',
};

export function SourceBody({ body, format, lang, onChange }: BodyProps & Pick<Content, 'format'>): ReactNode {
  const area = useRef<HTMLTextAreaElement>(null);
  const upload = useAction(uploadImage, {
    refresh: false,
    onSuccess({ src, alt }) {
      if (!area.current) return;
      const { value, selectionEnd } = area.current;
      const image = format === 'markdown' ? `![${alt}](${src})` : `<img src="${src}" alt="${alt}">`;
      onChange(value.slice(0, selectionEnd) + image + value.slice(selectionEnd));
    },
  });
  return (
    <>
      <Group justify="space-between" mb={6} wrap="nowrap">
        <Text size="xs" c="dimmed" flex={1}>
          {NOTES[format]}
        </Text>
        <FileButton
          key={upload.submittedAt}
          accept={IMAGE_TYPES}
          onChange={(file) => file && upload.mutate(file)}
        >
          {(props) => (
            <Button
              variant="default"
              size="xs"
              leftSection={<ImagePlus size={14} />}
              loading={upload.isPending}
              {...props}
            >
              Add an image
            </Button>
          )}
        </FileButton>
      </Group>
      <Textarea
        ref={area}
        aria-label="Text"
        lang={lang}
        autosize
        minRows={18}
        classNames={{ input: classes.source }}
        value={body}
        onChange={(event) => onChange(event.currentTarget.value)}
      />
    </>
  );
}

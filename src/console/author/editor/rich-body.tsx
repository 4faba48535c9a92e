import { FileButton, Loader, TextInput } from '@mantine/core';
import { RichTextEditor } from '@mantine/tiptap';
import { useEditor, type ChainedCommands, type Editor } from '@tiptap/react';
import { ImagePlus, Table } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useAction } from '../../api/hooks.js';
import { styleNonce } from '../../shared/style-nonce.js';
import classes from './editor.module.css';
import { extensions, toHtml } from './markup.js';
import { IMAGE_TYPES, uploadImage } from './upload-image.js';

const TABLE_COMMANDS: Record<string, (chain: ChainedCommands) => ChainedCommands> = {
  'Add row': (chain) => chain.addRowAfter(),
  'Add column': (chain) => chain.addColumnAfter(),
  'Delete row': (chain) => chain.deleteRow(),
  'Delete column': (chain) => chain.deleteColumn(),
  'Delete table': (chain) => chain.deleteTable(),
};

/** Controls for the table or image that is selected. */
function SelectionControls({ editor }: { editor: Editor }): ReactNode {
  if (editor.isActive('image')) {
    const { from } = editor.state.selection;
    return (
      <TextInput
        size="xs"
        flex="1 1 12rem"
        aria-label="Description of the image"
        placeholder="Describe the image"
        value={(editor.getAttributes('image').alt as string | null) ?? ''}
        onChange={(event) =>
          editor
            .chain()
            .updateAttributes('image', { alt: event.currentTarget.value })
            .setNodeSelection(from)
            .run()
        }
      />
    );
  }
  if (!editor.isActive('table')) return null;
  return Object.entries(TABLE_COMMANDS).map(([label, command]) => (
    <RichTextEditor.Control key={label} px={6} fz="xs" onClick={() => command(editor.chain().focus()).run()}>
      {label}
    </RichTextEditor.Control>
  ));
}

export interface BodyProps {
  body: string;
  lang: string | undefined;
  onChange: (body: string) => void;
}

/** Reads `body` once. Give it a new key to show another. */
export function RichBody({ body, lang, onChange }: BodyProps): ReactNode {
  const [content] = useState(body);
  const upload = useAction(
    async (files: File[]): Promise<void> => {
      for (const file of files) {
        const attrs = await uploadImage(file);
        editor.chain().focus().insertContentAt(editor.state.selection.to, { type: 'image', attrs }).run();
      }
    },
    { refresh: false },
  );
  function takeImages(data: DataTransfer | null): boolean {
    const images = [...(data?.files ?? [])].filter(({ type }) => type.startsWith('image/'));
    // A word processor puts a picture of the copied text beside the text itself.
    if (images.length === 0 || data?.getData('text/plain')) return false;
    upload.mutate(images);
    return true;
  }
  const editor: Editor = useEditor({
    extensions,
    content,
    injectNonce: styleNonce,
    shouldRerenderOnTransaction: true,
    editorProps: {
      attributes: { role: 'textbox', 'aria-multiline': 'true', 'aria-label': 'Text', ...(lang && { lang }) },
      handlePaste: (_, event) => takeImages(event.clipboardData),
      handleDrop(view, { dataTransfer, clientX: left, clientY: top }) {
        if (!takeImages(dataTransfer)) return false;
        // Images go in at the cursor, so it moves to where they were let go.
        const place = view.posAtCoords({ left, top });
        if (place) editor.commands.setTextSelection(place.pos);
        return true;
      },
    },
    onUpdate: (update) => onChange(toHtml(update.editor.state.doc)),
  });

  return (
    <RichTextEditor editor={editor} variant="subtle" className={classes.rich}>
      <RichTextEditor.Toolbar sticky stickyOffset={56}>
        <RichTextEditor.ControlsGroup>
          <RichTextEditor.Bold />
          <RichTextEditor.Italic />
          <RichTextEditor.Link />
          <RichTextEditor.ClearFormatting />
        </RichTextEditor.ControlsGroup>
        <RichTextEditor.ControlsGroup>
          <RichTextEditor.H2 />
          <RichTextEditor.H3 />
          <RichTextEditor.Blockquote />
          <RichTextEditor.BulletList />
          <RichTextEditor.OrderedList />
        </RichTextEditor.ControlsGroup>
        <RichTextEditor.ControlsGroup>
          <FileButton key={upload.submittedAt} multiple accept={IMAGE_TYPES} onChange={upload.mutate}>
            {(props) => (
              <RichTextEditor.Control aria-label="Add an image" title="Add an image" {...props}>
                {upload.isPending ? <Loader size={14} /> : <ImagePlus size={16} strokeWidth={1.5} />}
              </RichTextEditor.Control>
            )}
          </FileButton>
          <RichTextEditor.Control
            aria-label="Add a table"
            title="Add a table"
            onClick={() => editor.chain().focus().insertTable().run()}
          >
            <Table size={16} strokeWidth={1.5} />
          </RichTextEditor.Control>
        </RichTextEditor.ControlsGroup>
        <RichTextEditor.ControlsGroup>
          <RichTextEditor.Undo />
          <RichTextEditor.Redo />
        </RichTextEditor.ControlsGroup>
      </RichTextEditor.Toolbar>
      <RichTextEditor.Content />
      <div className={classes.selection}>
        <SelectionControls editor={editor} />
      </div>
    </RichTextEditor>
  );
}

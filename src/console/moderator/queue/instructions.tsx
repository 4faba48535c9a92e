import { Button, Textarea } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { useState, type ReactNode } from 'react';
import { request } from '../../api/client.js';
import { DialogForm, openDialog } from '../../shared/dialog-form.js';
import { SetPaymentInstructions } from './queue.generated.js';

function InstructionsForm({ id }: { id: string }): ReactNode {
  const [text, setText] = useState('');
  return (
    <DialogForm
      action="Tell the buyer"
      save={() => request(SetPaymentInstructions, { id, text })}
      onSaved={() => notifications.show({ message: 'The buyer is told how to pay.', role: 'status' })}
    >
      <Textarea
        label="How to pay"
        description={
          'Such as your bank details. The buyer gets them by e-mail and in their orders, ' +
          "with the invoice's number. An admin can set them once for all invoices."
        }
        required
        autosize
        minRows={3}
        data-autofocus
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
    </DialogForm>
  );
}

export function InstructionsButton({ id, name }: { id: string; name: string }): ReactNode {
  return (
    <Button size="xs" variant="default" onClick={() => openDialog(name, <InstructionsForm id={id} />)}>
      Say how to pay
    </Button>
  );
}

import { confirmAction } from '../shared/confirm.js';

export function confirmDeletion(name: string, message: string, onConfirm: () => void): void {
  confirmAction({ title: `Delete ${name}?`, message, action: 'Delete', isDestructive: true, onConfirm });
}

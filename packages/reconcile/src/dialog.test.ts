import { expect, test } from 'vitest';
import { mindingDialog } from './dialog.ts';

function tried(on, unattended) {
  const events = [];
  const hook = (name) => async () => {
    events.push(name);
    return [];
  };
  const { read, write } = mindingDialog(
    { unattended, announce: (notice) => events.push(notice) },
    {
      dialog: { on, notice: 'notice' },
      read: { observe: hook('observe') },
      write: { apply: hook('apply'), remove: hook('remove'), reverse: hook('reverse') },
    },
  );
  const hooks = [read.observe, write.apply, write.remove, write.reverse];
  return Promise.allSettled(hooks.map((each) => each([]))).then(() => events.join(' '));
}

test.each([
  ['read', false, 'notice observe apply remove reverse'],
  ['write', false, 'observe notice apply remove reverse'],
  ['read', true, ''],
  ['write', true, 'observe'],
])('a dialog on %s, with nobody there: %s', async (on, unattended, events) => {
  expect(await tried(on, unattended)).toBe(events);
});

import { expect, test, vi } from 'vitest';
import { tryNotifying } from './notify.ts';

test('a test notification says what to allow, or why it could not be posted', async () => {
  const query = vi.fn().mockResolvedValueOnce({}).mockResolvedValueOnce({ failure: 'no session' });
  expect(await tryNotifying({ query })).toContain('open Script Editor, run `display notification');
  expect(query.mock.calls).toMatchObject([[{ program: 'osascript' }]]);
  expect(await tryNotifying({ query })).toContain('could not be posted (no session)');
});

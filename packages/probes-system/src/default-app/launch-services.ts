// Through osascript, which every Mac has, and which can ask about all types in one process.
import { outputOf } from '@niwa/kind';
import { type Attempt, type Command, type Machine, NiwaError, type Tools } from '@niwa/model';
import * as z from 'zod';
import { confirmed } from '../administrator/confirmed.ts';

/** For a person to answer the dialog, which Launch Services does not wait for. */
const ANSWER_SECONDS = 60;

/** A key is an extension after a dot, a type with dots inside it, or else a scheme. */
const PRELUDE = `
ObjC.import('AppKit');
ObjC.import('CoreServices');
const ALL_ROLES = 0xffffffff;
const text = (ref) => (ref && ObjC.unwrap(ObjC.castRefToObject(ref))) || null;
const isScheme = (key) => !key.includes('.');
const typeOf = (key) => key.startsWith('.')
  ? text($.UTTypeCreatePreferredIdentifierForTag($('public.filename-extension'), $(key.slice(1)), null))
  : key;`;

const GET = `
function run(keys) {
  return JSON.stringify(keys.map((key) => text(isScheme(key)
    ? $.LSCopyDefaultHandlerForURLScheme($(key))
    : $.LSCopyDefaultRoleHandlerForContentType($(typeOf(key)), ALL_ROLES))));
}`;

/** Launch Services would take an id that no app has, and then ignore it. */
const SET = `
function run([key, app]) {
  if ($.NSWorkspace.sharedWorkspace.URLForApplicationWithBundleIdentifier(app).isNil())
    throw new Error('no app has the id ' + app);
  const status = isScheme(key)
    ? $.LSSetDefaultHandlerForURLScheme($(key), $(app))
    : $.LSSetDefaultRoleHandlerForContentType($(typeOf(key)), ALL_ROLES, $(app));
  if (status !== 0) throw new Error('Launch Services refused, with status ' + status);
}`;

const REMEDIES = [
  [
    'no app has the id',
    "Declare its cask above this line. `osascript -e 'id of app \"Name\"'` prints an app's id.",
  ],
  ['status -50', 'No app declares that type, or macOS keeps it to itself.'],
  ['status -54', 'It follows the browser, so declare http instead.'],
  ['', 'If macOS asks, agree to the change, and then run niwa again.'],
] as const;

function osascript(script: string, ...words: readonly string[]): Command {
  const args = ['-l', 'JavaScript', '-e', PRELUDE + script, ...words];
  return { program: 'osascript', args, seconds: ANSWER_SECONDS };
}

export const sameApp = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

/** For each key the bundle id of the app that opens it, if any does, in lower case as macOS stores it. */
export async function handlersOf(
  machine: Machine,
  keys: readonly string[],
): Promise<(string | undefined)[]> {
  const output = await outputOf(machine, osascript(GET, ...keys));
  try {
    const handlers = z.array(z.string().nullable()).length(keys.length).parse(JSON.parse(output));
    return handlers.map((id) => id?.toLowerCase());
  } catch {
    throw new NiwaError('machine', { message: 'Launch Services did not say which app', output });
  }
}

/** For each run, the key whose dialog went unanswered, among the schemes and among the types. */
const unanswered = new WeakMap<Tools['writer'], Map<'scheme' | 'type', string>>();

/**
 * After one dialog has gone unanswered, nobody is taken to be there, and its like are left for the
 * next run. Schemes and types count apart, as before macOS 26.4 only a change of browser asks.
 */
export async function setHandler(
  machine: Machine,
  tools: Tools,
  key: string,
  app: string,
): Promise<Attempt> {
  const sort = key.includes('.') ? 'type' : 'scheme';
  const waited = unanswered.get(tools.writer) ?? new Map();
  unanswered.set(tools.writer, waited);
  if (waited.has(sort)) {
    const problem = {
      message: `it was not tried, as the change for ${waited.get(sort)} was not confirmed`,
      remedy: 'Run niwa again, and agree to each change that macOS asks about.',
    };
    return { status: 'blocked', problem };
  }
  // macOS refuses to set it by itself: it follows the browser.
  const settable = key === 'https' ? 'http' : key;
  return confirmed(tools, osascript(SET, settable, app), {
    isDone: async () => sameApp((await handlersOf(machine, [key]))[0] ?? '', app),
    seconds: ANSWER_SECONDS,
    onTimeout: () => waited.set(sort, key),
    remedyFor: (output) => REMEDIES.find(([said]) => output.includes(said))?.[1],
  });
}

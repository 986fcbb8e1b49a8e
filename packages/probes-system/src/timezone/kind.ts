import {
  defineCall,
  defineKind,
  type KindDefinition,
  type Surroundings,
  settingKind,
} from '@niwa/kind';
import { type Machine, NiwaError } from '@niwa/model';
import * as z from 'zod';
import { asRoot, confirmed } from '../administrator/confirmed.ts';

const LINK = '/etc/localtime';
/** A daemon makes the link, and may do so after systemsetup has ended. */
const LINKING_SECONDS = 2;

/** systemsetup has universal time under one of its names only. */
const listedName = (zone: string): string =>
  /^(Etc\/)?(UTC|UCT|GMT|Universal|Zulu)$/.test(zone) ? 'GMT' : zone;
const same = (a: string, b: string): boolean => listedName(a) === listedName(b);

const call = defineCall({
  name: 'timezone',
  doc: 'The time zone, such as `"Europe/Rome"`.',
  parameters: () => ({
    zone: z.string().regex(/^[A-Z][\w+-]*(\/[\w+-]+)*$/, 'a zone such as "Europe/Rome"'),
  }),
  invoke: (scope, { zone }) => ({
    result: scope.declare({ kind: 'timezone', key: '', spec: zone, privileged: true }),
  }),
});

/** systemsetup would want root even to tell. */
function zoneOf({ files, locate }: Machine): string {
  const target = files.stat(locate(LINK))?.type === 'link' ? files.readLink(locate(LINK)) : '';
  const zone = /\/zoneinfo[^/]*\/(.+)$/.exec(target)?.[1];
  if (zone) return zone;
  throw new NiwaError('machine', {
    message: `${LINK} is not a link to a time zone`,
    remedy: 'Choose one under Date & Time in System Settings, which makes the link again.',
  });
}

export default function timezone({ machine }: Surroundings): KindDefinition {
  return defineKind(
    settingKind<string>({
      name: 'timezone',
      platforms: ['darwin'],
      topic: "The Mac's settings",
      calls: [call],
      imports: () => import('./imports.ts'),
      spec: z.string(),
      mayPrompt: true,
      keys: [''],
      read: () => [zoneOf(machine)],
      write: async (_key, zone, tools) =>
        zone === undefined
          ? undefined
          : confirmed(tools, asRoot('systemsetup', '-settimezone', listedName(zone)), {
              isDone: () => same(zoneOf(machine), zone),
              seconds: LINKING_SECONDS,
              remedyFor: () => '`sudo systemsetup -listtimezones` has the names that it takes.',
            }),
      same,
      form: (_key, zone) => ({ call: call.name, args: [zone] }),
    }),
  );
}

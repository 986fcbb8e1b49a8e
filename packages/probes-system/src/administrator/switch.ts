import { defineCall, defineKind, type KindDefinition, settingKind } from '@niwa/kind';
import type { Command } from '@niwa/model';
import * as z from 'zod';
import { type Confirmation, confirmed } from './confirmed.ts';

export const onOrOff = (on: boolean): string => (on ? 'on' : 'off');

/** Something of the whole Mac that is on or off. Anyone can read it, and only root can turn it. */
export interface Switch extends Pick<Confirmation, 'remedyFor'>, Pick<KindDefinition, 'imports'> {
  readonly name: string;
  readonly doc: string;
  /** As a new Mac has it. `init` declares the other value. */
  readonly usual: boolean;
  read(): Promise<boolean>;
  turn(on: boolean): Command;
}

export function switchKind({
  name,
  doc,
  usual,
  read,
  turn,
  remedyFor,
  imports,
}: Switch): KindDefinition {
  const call = defineCall({
    name,
    doc,
    parameters: () => ({ on: z.boolean() }),
    invoke: (scope, { on }) => ({
      result: scope.declare({ kind: name, key: '', spec: on, privileged: true }),
    }),
  });
  return defineKind(
    settingKind<boolean>({
      name,
      platforms: ['darwin'],
      topic: "The Mac's settings",
      calls: [call],
      imports,
      spec: z.boolean(),
      mayPrompt: true,
      keys: [''],
      moduleFor: (on) => (on === usual ? undefined : 'system'),
      read: async () => [await read()],
      write: (_key, on = usual, tools) =>
        confirmed(tools, turn(on), { isDone: async () => (await read()) === on, remedyFor }),
      describe: onOrOff,
      form: (_key, on) => ({ call: name, args: [on] }),
    }),
  );
}

import path from 'node:path';
import type { Adder } from '@niwa/kind';
import { type Actual, type Machine, NiwaError, type Pulling, type Rewrite } from '@niwa/model';
import { ADDRESS, isSameRemote } from './address.ts';
import { short } from './checkout.ts';
import { readClone } from './observe.ts';
import { GIT, type Spec } from './spec.ts';

/** No disk is searched for clones, but the shell's and tmux's frameworks are always in these places. */
const FRAMEWORKS = [
  '~/.oh-my-zsh',
  '~/.zprezto',
  '~/.tmux/plugins/tpm',
  '~/.config/tmux/plugins/tpm',
];
const PLUGIN_FOLDERS = ['~/.oh-my-zsh/custom/plugins', '~/.oh-my-zsh/custom/themes'];

function rewriteOf(key: string, actual: Actual<Spec> | undefined): Rewrite | undefined {
  const url = actual?.spec.url;
  if (!url || !ADDRESS.test(url)) return undefined;
  return {
    forms: [{ call: GIT, args: [key], fields: { url } }],
    declares: new Map([[key, { spec: { url } }]]),
  };
}

function obstacleOf({ spec }: Actual<Spec>): string {
  return spec.other ? `it is ${spec.other}` : `no line can have ${spec.url} as an address`;
}

export function cloneAdder(machine: Machine): Adder {
  return {
    word: GIT,
    async rewrite(name) {
      const key = machine.abbreviate(name.startsWith('~') ? name : path.resolve(name));
      const actual = await readClone(machine, { key });
      const rewrite = rewriteOf(key, actual);
      if (rewrite) return rewrite;
      throw new NiwaError('usage', {
        message: `${name} was not added: ${actual ? obstacleOf(actual) : 'nothing is there'}`,
        remedy: 'Give the top folder of a clone that you have made.',
      });
    },
  };
}

export function clonePulling(machine: Machine): Pulling<Spec, Actual<Spec>> {
  return {
    async enumerate() {
      const plugins = PLUGIN_FOLDERS.flatMap((folder) =>
        machine.files
          .list(machine.locate(folder))
          .flatMap(({ name }) => (name.startsWith('.') ? [] : `${folder}/${name}`)),
      );
      const seen = await Promise.all(
        [...FRAMEWORKS, ...plugins].map(async (key) => {
          return { key, actual: await readClone(machine, { key }), module: 'shell' };
        }),
      );
      return seen.filter(({ actual }) => actual?.spec.url);
    },
    async toSource({ key, declared, actual }) {
      if (!actual || actual.inactive) return undefined;
      const { spec, context = '' } = actual;
      if (isSameRemote(machine, declared?.spec.url, spec.url)) {
        const obstacle = `it is at ${short(context)}, and only \`niwa update\` moves its pin`;
        return { obstacle, refusal: { verb: 'edit', value: context } };
      }
      const rewrite = rewriteOf(key, actual);
      const refusal = declared ? { verb: 'edit', value: spec.url } : { verb: 'add' };
      return rewrite ? { rewrite, refusal } : { obstacle: obstacleOf(actual), refusal };
    },
  };
}

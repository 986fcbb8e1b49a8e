import path from 'node:path';
import { defineKind, type KindDefinition, type Surroundings } from '@niwa/kind';
import {
  actualOf,
  type Claim,
  groupBy,
  type Observation,
  problemOf,
  type Upstream,
} from '@niwa/model';
import { GitHub, GitHubError } from '../github/client.ts';
import { offPathNote } from '../programs/on-path.ts';
import { acknowledgedProgram, type Binary, binOf, FOLDER, repoOf, targetOf } from './binary.ts';
import { releaseCall } from './calls.ts';
import { hashFor, pinFor, pinnedRelease, releasePinning } from './pins.ts';
import { RELEASE, type Spec, spec } from './spec.ts';
import { hasLostTree } from './trees.ts';
import { releaseWriting } from './writing.ts';

export default function releases(surroundings: Surroundings): KindDefinition {
  const { machine, files } = surroundings;
  const github = new GitHub(machine);

  return defineKind<Spec, Binary>({
    name: RELEASE,
    spec,
    topic: 'Tools',
    imports: () => import('./imports.ts'),
    calls: [releaseCall],
    pin: releasePinning(machine),
    identity: {
      occupies: (key, claim) =>
        files.identity?.occupies?.(targetOf(key, claim), claim) ?? { at: key },
    },
    read: {
      // Only an install shows what is in a download, so until the pin moves, the last one stands for it.
      resolve(declaration, acknowledged, readOptions) {
        const pin = pinFor(machine, declaration.key);
        // With no pin and no record, nothing says that a program of that name is this one.
        const unpinned = acknowledged ? acknowledged.context : 'unpinned';
        const context = pin ? (hashFor(machine, pin) ?? pin.sha256) : unpinned;
        const last = acknowledgedProgram(
          readOptions,
          declaration.key,
          binOf(declaration.key, declaration),
        );
        const note = offPathNote(machine, machine.locate(FOLDER));
        return {
          declared: {
            ...declaration,
            context,
            bytes: last?.context === context ? last?.bytes : undefined,
          },
          notes: note && !machine.unattended ? [note] : [],
        };
      },
      async observe(lookups, readOptions) {
        const targets = lookups.map(({ identity, key, declared, acknowledged }) => ({
          identity,
          key: targetOf(key, declared ?? acknowledged),
        }));
        return (await files.read.observe(targets, readOptions)).map(
          (observation, index): Observation<Binary> => {
            const file = actualOf(observation);
            if (!file) return 'problem' in observation ? observation : { status: 'absent' };
            const target = machine.locate(targets[index]?.key ?? '');
            const { content, secret } = file;
            const bytes =
              file.bytes ??
              (machine.files.follow(target)?.type === 'file' ? machine.files.digest(target) : '');
            const bin = path.basename(target);
            const last = acknowledgedProgram(readOptions, lookups[index]?.key ?? '', bin);
            const installed = last?.bytes === bytes;
            const inactive = !machine.findProgram(target) || hasLostTree(machine, target);
            return {
              status: 'present',
              actual: { spec: { bin }, bytes, content, secret, file, installed, inactive },
            };
          },
        );
      },
      holds(claim, state: Claim<Spec> & Pick<Binary, 'installed'>, { key }) {
        if (state.bytes === undefined)
          return binOf(key, claim) === binOf(key, state) && claim.bytes === undefined;
        // Its line has made one of its `also` its `bin`, and that is still as niwa left it.
        if (state.installed && binOf(key, claim) !== binOf(key, state)) return true;
        const expected = claim.bytes ?? claim.context;
        return expected === undefined || expected === state.bytes;
      },
      precious: ({ installed }) => !installed,
    },
    write: releaseWriting(surroundings),

    show: {
      describe: (claim, key) =>
        `${targetOf(key, claim)}${claim.bytes ? `, sha256 ${claim.bytes.slice(0, 12)}` : ''}`,
      summarise({ key, declared, actual }) {
        const version = pinFor(machine, key)?.version;
        if (actual && !actual.installed)
          return `${targetOf(key, declared)} is not what niwa installed`;
        return version ? `install ${version}` : 'not pinned yet: run `niwa update`';
      },
    },
    async upstream(declarations) {
      const answers = new Map<string, Upstream>();
      for (const [repo, own] of groupBy(declarations, ({ key }) => repoOf(key))) {
        const pin = pinFor(machine, repo);
        const answer = (upstream: Upstream): void => {
          for (const { key } of own) answers.set(key, upstream);
        };
        try {
          const latest = (await github.release(repo)).tag_name.replace(/^v+/, '');
          if (pin && pin.version !== latest) await pinnedRelease(github, repo, pin);
          answer({
            status: 'there',
            newer: pin && pin.version !== latest ? latest : undefined,
          });
        } catch (error) {
          answer({
            status: error instanceof GitHubError ? error.status : 'unreachable',
            detail: problemOf(error).message,
          });
        }
      }
      return answers;
    },
  });
}

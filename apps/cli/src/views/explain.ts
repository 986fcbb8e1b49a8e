import { timestamp } from '@niwa/journal';
import { type Claim, type Declaration, equivalent, type PlanItem, unitName } from '@niwa/model';
import { describe, type Explanation } from '@niwa/reconcile/engine';
import type { App } from '../app.ts';
import { badge } from '../ui/rows.ts';
import { type Line, padding, paragraphs, tone, width } from '../ui/text.ts';
import { locationJson } from './diagnostic.ts';
import { stateBadge } from './item.ts';

const MEANINGS: Readonly<Record<Explanation['state'], string>> = {
  'in-sync': 'The machine is as the config says.',
  pending: 'The config asks for something that has not been applied yet. Apply will do it.',
  missing: 'It was applied, and has been removed since. Apply will put it back.',
  drift: 'It was changed by hand since the last apply. Apply leaves it, unless forced.',
  conflict: 'Both the config and the machine have changed. Apply leaves it, unless forced.',
  protected: 'Something that niwa did not put there is in the way. Apply leaves it, unless forced.',
  manual: 'This is a step for a person to take.',
  skipped: 'It does not apply to this machine.',
  unknown: 'It cannot be read, so niwa does not write it.',
  orphan: 'No line declares it in this run. It stays until you accept its removal in pull.',
  unmanaged: 'It is there, but neither declared nor acknowledged.',
  gone: 'It is neither declared nor there. The next apply forgets it.',
  foreign: 'It is neither declared, there nor acknowledged.',
};

type Role = 'wins' | 'agrees' | 'overridden';

function roleOf(app: App, { winner, declarations }: PlanItem, declaration: Declaration): Role {
  const agrees = (each: Declaration): boolean =>
    equivalent(app.kinds.get(winner.kind), winner.key, winner, each);
  if (!agrees(declaration)) return 'overridden';
  const first = declarations.find((each) => each.unit?.host === winner.unit?.host && agrees(each));
  return declaration === first ? 'wins' : 'agrees';
}

function facts(
  app: App,
  explanation: Explanation,
): {
  declared: string | null;
  actual: string | null;
  acknowledged: string | null;
  declarations: { location: string | null; role: Role; unit: string; value: string }[];
} {
  const { identity, item, actual, acknowledged } = explanation;
  const say = (claim: Claim | undefined): string | null =>
    claim ? describe(app, identity, claim) : null;
  return {
    acknowledged: say(acknowledged),
    actual: say(actual),
    declarations: (item?.declarations ?? []).map((declaration) => ({
      location: locationJson(declaration.location),
      role: item ? roleOf(app, item, declaration) : 'wins',
      unit: unitName(declaration),
      value: describe(app, identity, declaration),
    })),
    declared: say(item?.declared),
  };
}

export function explanationLines(app: App, explanation: Explanation): Line[] {
  const { identity, state, item, problem, acknowledged: acknowledgement, archived } = explanation;
  const { declared, actual, acknowledged, declarations } = facts(app, explanation);
  const labelled = (label: string, text: string, aside = ''): Line => [
    tone('quiet', `  ${label.padEnd(14)}`),
    text,
    tone('quiet', aside),
  ];
  const { applied, config } = acknowledgement ?? {};
  const history = [applied, config && `config ${config}`].filter(Boolean).join(', ');
  const places = Math.max(0, ...declarations.map(({ location }) => width(location ?? '')));

  return paragraphs(
    [
      [
        tone('strong', identity),
        '  ',
        item ? badge(stateBadge(item.state), app.terminal.decorated) : tone('caution', state),
      ],
      MEANINGS[state],
      ...[problem?.remedy ?? [], item?.notes ?? []].flat(),
    ],
    [
      labelled('declared', declared ?? 'no'),
      labelled('actual', actual ?? problem?.message ?? 'absent'),
      labelled('acknowledged', acknowledged ?? 'no', history && `  (${history})`),
    ],
    declarations.map(({ location, role, value }, index) =>
      labelled(
        index === 0 ? 'declared at' : '',
        `${location}`,
        declarations.length === 1
          ? ''
          : `${padding(location ?? '', places)}  ${role === 'overridden' ? `${role}: ${value}` : role}`,
      ),
    ),
    archived.map(({ path, when }, index) =>
      labelled(index === 0 ? 'archived' : '', path, `  (${timestamp(when)})`),
    ),
  );
}

export function explanationJson(app: App, explanation: Explanation): object {
  const { identity, state, problem, acknowledged, archived } = explanation;
  return {
    ...facts(app, explanation),
    applied: acknowledged?.applied ?? null,
    archived: archived.map(({ path }) => path),
    identity,
    problem: problem?.message,
    remedy: problem?.remedy,
    state,
  };
}

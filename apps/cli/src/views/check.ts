import type { CheckedHost, CheckReport } from '@niwa/sdk';
import { ANALYZER } from '@niwa/sdk/internal/verbs/check';
import { count } from '@niwa/sdk/internal/words';
import { type Row, rowLines } from '../ui/rows.ts';
import { type Line, paragraphs, tone } from '../ui/text.ts';
import { upstreamLines } from './upstream.ts';

function hostRow(host: CheckedHost): Row {
  const { name, platform, os, distro, arch, assumed, tags, errors, resources } = host;
  const system = platform === 'darwin' ? `macOS ${os}`.trim() : distro || platform;
  const facts = [`${system} on ${arch}${assumed ? ' (assumed)' : ''}`, ...tags];
  const failed = errors.length > 0;
  const outcome = failed ? count(errors.length, 'error') : count(resources ?? 0, 'resource');
  return {
    badge: failed ? 'failed' : 'sound',
    identity: name,
    detail: `${outcome} as ${facts.join(', ')}`,
  };
}

export function checkLines(report: CheckReport, decorated: boolean): Line[] {
  const { errors, hosts, resources, unused, typesChecked, upstream } = report;
  const where = hosts?.length ? 'by any host' : 'on this machine';
  const notes = [
    ...(hosts?.length === 0 ? ['There is no host file or stamp, so it ran as this machine.'] : []),
    ...unused.map((path) => `${path} is not used ${where}.`),
    ...(typesChecked || errors.length > 0
      ? []
      : [`Types were not checked: ${ANALYZER} is not on PATH.`]),
  ];
  const verdict: Line =
    errors.length > 0
      ? [tone('bad', `The config has ${count(errors.length, 'error')}.`)]
      : [tone('good', 'The config is sound'), `: ${count(resources, 'resource')}.`];
  return paragraphs(
    rowLines(hosts?.map(hostRow) ?? [], decorated),
    [verdict, ...notes.map((note): Line => [tone('quiet', note)])],
    upstream ? upstreamLines(upstream, decorated) : [],
  );
}

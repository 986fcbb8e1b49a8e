import { outputOf } from '@niwa/kind';
import {
  type Claim,
  type Command,
  lastLines,
  type Machine,
  type Problem,
  type Writer,
} from '@niwa/model';
import type { Job } from './call.ts';
import { type Definition, expanded, type JobStatus, type Manager } from './manager.ts';
import { formatUnit, jobInUnits, parseUnit, unitsOf } from './units.ts';

/** A job has 90 seconds to stop before systemd kills it. */
const SYSTEMCTL_SECONDS = 120;
const PROPERTIES =
  '--property=LoadState,UnitFileState,ActiveState,NeedDaemonReload,Restart,SubState,Result';

const systemctl = (...args: string[]): Command => ({
  program: 'systemctl',
  args: ['--user', ...args],
  seconds: SYSTEMCTL_SECONDS,
});

/** From what `systemctl show` says of a job's main unit. Only a timer has no `Restart`. */
function isLoaded(shown = ''): boolean {
  const says = (line: string): boolean => new RegExp(`^${line}$`, 'm').test(shown);
  return (
    ['LoadState=loaded', 'NeedDaemonReload=no', 'UnitFileState=(enabled|static)'].every(says) &&
    (says('Restart=(?!always).*') || says('ActiveState=(active|activating)'))
  );
}

/** A job that is kept alive, and is waiting to be started again after it failed. */
function failureIn(shown = ''): string | undefined {
  const result = /^Result=(?!success$)(.+)$/m.exec(shown)?.[1];
  return result && /^SubState=auto-restart/m.test(shown)
    ? `it keeps failing (${result})`
    : undefined;
}

/** The user's systemd. */
export class Systemd implements Manager {
  readonly name = 'systemd';
  readonly noun = 'unit';
  readonly systemPath = '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin';
  readonly parse = parseUnit;
  readonly format = formatUnit;
  readonly jobOf = jobInUnits;
  readonly #machine: Machine;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  get lacking(): string | undefined {
    const { files, variable, findProgram } = this.#machine;
    const runtime = variable('XDG_RUNTIME_DIR');
    const isUp = runtime && files.stat(`${runtime}/systemd/private`) && findProgram('systemctl');
    return isUp ? undefined : 'there is no systemd user manager';
  }

  /** The manager starts before any shell, and so never sees a shell's XDG_CONFIG_HOME. */
  targets(label: string): string[] {
    return ['service', 'timer'].map((type) => `~/.config/systemd/user/${label}.${type}`);
  }

  definition(label: string, claim: Claim<Job>): Definition | undefined {
    return claim.spec.program && unitsOf(label, expanded(this.#machine, claim));
  }

  async statuses(labels: readonly string[]): Promise<JobStatus[]> {
    if (labels.length === 0) return [];
    const units = labels.map((label) => this.#mainUnit(label));
    const shown = await outputOf(this.#machine, systemctl('show', PROPERTIES, '--', ...units));
    const each = shown.split('\n\n');
    return labels.map((_, index) => ({
      loaded: isLoaded(each[index]),
      failure: failureIn(each[index]),
    }));
  }

  refresh(writer: Writer): Promise<unknown> {
    return writer.run(systemctl('daemon-reload'));
  }

  async load(writer: Writer, label: string): Promise<Problem | undefined> {
    const unit = this.#mainUnit(label);
    const enabled = await writer.run(systemctl('enable', '--force', '--', unit));
    // A unit that nothing wants is "static", and is for someone else to start.
    const state = await this.#machine.query(systemctl('is-enabled', '--', unit));
    const { failure, stderr } =
      state.stdout.trim() === 'enabled'
        ? await writer.run(systemctl('start', '--', unit))
        : enabled;
    if ((await this.statuses([label]))[0]?.loaded) return undefined;
    return {
      message: `written, not loaded: ${failure ?? 'systemd does not run it'}`,
      output: lastLines(stderr),
      remedy: `See \`systemctl --user status ${unit}\`, then run niwa again.`,
    };
  }

  async unload(writer: Writer, label: string): Promise<Problem | undefined> {
    for (const { unit, type } of this.#unitsThere(label).reverse()) {
      const { code, failure, stderr } = await writer.run(systemctl('stop', '--', unit));
      // 5 says that it never had the unit.
      if (failure && code !== 5) {
        return {
          message: 'systemd would not stop it',
          output: lastLines(stderr),
          remedy: `See \`systemctl --user status ${unit}\`.`,
        };
      }
      // Were the unit's file a link, this would delete it.
      if (type !== 'link') await writer.run(systemctl('disable', '--', unit));
    }
    return undefined;
  }

  #unitsThere(label: string): { unit: string; type: string }[] {
    return this.targets(label).flatMap((target) => {
      const stat = this.#machine.files.stat(this.#machine.locate(target));
      return stat ? { unit: target.replace(/.*\//, ''), type: stat.type } : [];
    });
  }

  /** The timer, if there is one. */
  #mainUnit(label: string): string {
    return this.#unitsThere(label).at(-1)?.unit ?? `${label}.service`;
  }
}

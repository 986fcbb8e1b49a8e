import { setTimeout as pause } from 'node:timers/promises';
import {
  type Claim,
  type Command,
  lastLines,
  type Machine,
  type Problem,
  type Writer,
} from '@niwa/model';
import { formatPlist, parsePlist } from '@niwa/plist';
import { agentPlist, jobInPlist } from './agent-plist.ts';
import type { Job } from './call.ts';
import type { Definition, JobStatus, Manager } from './manager.ts';

const LAUNCHCTL_SECONDS = 30;
const POLL_MILLISECONDS = 250;
/** `bootout` returns at once, and a job that is slow to exit may take half a minute to go. */
const MOST_POLLS = 120;
/** launchd's one status for "already loaded", "still unloading" and "bad plist". */
const TRY_AGAIN = 5;
const MOST_TRIES = 3;

const launchctl = (...args: string[]): Command => ({
  program: 'launchctl',
  args,
  seconds: LAUNCHCTL_SECONDS,
});

/** launchd's own exit code for a program that it could not start, and a shell's two for the same. */
const NOT_STARTED = ['78', '126', '127'];

/** From what `launchctl print` says of a job. A scheduled job's other exit codes are its own business. */
function failureIn(printed: string): string | undefined {
  const state = /^\s*state = (.*)/m.exec(printed)?.[1];
  const code = /^\s*last exit code = ([1-9]\d*)/m.exec(printed)?.[1];
  if (state === undefined || state === 'running' || code === undefined) return undefined;
  if (NOT_STARTED.includes(code)) return `launchd could not start it (exit code ${code})`;
  return state === 'spawn scheduled' ? `it keeps ending with exit code ${code}` : undefined;
}

/** The user's launchd. Its wording changes, so only exit statuses say whether a job is loaded. */
export class Launchd implements Manager {
  readonly name = 'launchd';
  readonly noun = 'plist';
  readonly systemPath = '/usr/bin:/bin:/usr/sbin:/sbin';
  readonly parse = parsePlist;
  readonly format = formatPlist;
  readonly #machine: Machine;

  constructor(machine: Machine) {
    this.#machine = machine;
  }

  static plistOf(label: string): string {
    return `~/Library/LaunchAgents/${label}.plist`;
  }

  targets(label: string): string[] {
    return [Launchd.plistOf(label)];
  }

  definition(label: string, claim: Claim<Job>): Definition | undefined {
    const plist = agentPlist(this.#machine, label, claim);
    return plist && [plist];
  }

  jobOf([plist]: Definition): Job {
    return jobInPlist(plist);
  }

  /** Its listing of a whole domain is not meant to be parsed, so it is asked about each. */
  statuses(labels: readonly string[]): Promise<JobStatus[]> {
    return Promise.all(labels.map((label) => this.#status(label)));
  }

  async #status(label: string): Promise<JobStatus> {
    const { failure, stdout } = await this.#machine.query(
      launchctl('print', `${this.#domain}/${label}`),
    );
    return failure ? { loaded: false } : { loaded: true, failure: failureIn(stdout) };
  }

  async has(label: string): Promise<boolean> {
    return (await this.#status(label)).loaded;
  }

  async unload(writer: Writer, label: string): Promise<Problem | undefined> {
    if (!(await this.has(label))) return undefined;
    const { code, stderr } = await writer.run(launchctl('bootout', `${this.#domain}/${label}`));
    // 36 says that it is on its way out.
    for (let polls = code === 0 || code === 36 ? MOST_POLLS : 1; polls > 0; polls--) {
      if (!(await this.has(label))) return undefined;
      await pause(POLL_MILLISECONDS);
    }
    return {
      message: 'launchd would not let go of it',
      output: lastLines(stderr),
      remedy: 'Log out and in again.',
    };
  }

  async load(writer: Writer, label: string): Promise<Problem | undefined> {
    // A mark that says "disabled" outlives the plist, and would block it.
    await writer.run(launchctl('enable', `${this.#domain}/${label}`));
    const bootstrap = launchctl(
      'bootstrap',
      this.#domain,
      this.#machine.locate(Launchd.plistOf(label)),
    );
    let completion = await writer.run(bootstrap);
    for (
      let tries = 1;
      completion.code === TRY_AGAIN && tries < MOST_TRIES && !(await this.has(label));
      tries++
    ) {
      await pause(POLL_MILLISECONDS);
      completion = await writer.run(bootstrap);
    }
    if (await this.has(label)) return undefined;

    const { code } = await this.#machine.query(launchctl('print', this.#domain));
    return code
      ? {
          message: 'written, not loaded: nobody is logged in at the screen',
          remedy: 'It loads at the next login.',
        }
      : {
          message: `written, not loaded: ${completion.failure ?? 'launchd does not list it'}`,
          output: lastLines(completion.stderr),
          remedy:
            'Check that it is allowed under Login Items in System Settings, then run niwa again.',
        };
  }

  get #domain(): string {
    return `gui/${this.#machine.files.follow(this.#machine.paths.home)?.owner}`;
  }
}

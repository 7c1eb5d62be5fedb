import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Disk } from '../io/disk';
import type { Command } from '../launch/command';
import type { Launch } from '../launch/launch';
import { isMpi } from '../launch/read';
import { place } from '../placement/place';
import { cached } from '../text/collections';
import type { Value } from '../text/value';
import { code, shellWord } from '../text/words';
import { commandOf, launchOf, receiveCall, type Call } from './call';
import { launcherFrom, missingLauncherAdvice, type InstalledLauncher } from './detect';
import { isLoopback, isSameHost, isThisMachine, KnownHosts } from './hosts';
import { Listener, type Conversation, type Reach } from './listener';
import { obstacleToProbing, pinnedProgram, probingOf, searchedFirst, valuesOf } from './probing';
import { hookCode, searchPath } from './shell-code';
import type { Site } from './sites';
import { WatchedLaunch } from './watched-launch';

/** A launch that ran, or was skipped, without our hearing from its ranks. */
export interface Unwatched {
  readonly site: Site;
  readonly dialect?: string;
  readonly reason: string;
  /** What is sure to make it fail. */
  readonly hint?: string;
}

export interface ObserverOptions {
  readonly sites: readonly Site[];
  readonly pinningOnly: boolean;
  /** A folder for files that last as long as the run. */
  readonly scratch: string;
  /** Launchers that have been asked for their version already, by path. */
  readonly installed: Map<string, InstalledLauncher>;
  readonly onChange: () => void;
  readonly onFailure: (error: unknown) => void;
}

/** Answers the hooks of a running script, and hears the ranks that they start. */
export class Observer {
  /** In the order in which they began. */
  readonly launches: (WatchedLaunch | Unwatched)[] = [];
  private readonly listener: Listener;
  private readonly hosts = new KnownHosts();
  private readonly savedFiles = new Map<string, string>();

  constructor(private readonly options: ObserverOptions) {
    this.listener = new Listener(options.onFailure);
  }

  /** Starts to listen, and gives the code that the script's hooks run. */
  async open(reach: Reach): Promise<string> {
    const endpoint = await this.listener.open(reach, (conversation) => this.answerHook(conversation));
    return hookCode(endpoint, this.options.pinningOnly);
  }

  close(): Promise<void> {
    return this.listener.close();
  }

  private async answerHook(conversation: Conversation): Promise<void> {
    const received = await receiveCall(conversation, this.options.sites, new Disk());
    const command = received && commandOf(received);
    const probed = received && command && (await this.prepare(received, command, conversation));
    // An empty answer lets the command run as it is.
    conversation.send(`run:${probed ?? (this.options.pinningOnly ? 'exit 0' : '')}`);
    this.options.onChange();
  }

  /** The command line that starts the launch with probes, if it can have them. */
  private async prepare(received: Call, command: Command, hook: Conversation): Promise<string | undefined> {
    const { site } = received;
    const name = command.words[0].text;
    const path = await ask(hook, `${wrapperAssignments(command)} type -P ${shellWord(name)}`);
    const leave = (reason: string, more: Partial<Unwatched> = {}): undefined => {
      this.launches.push({ site, reason, ...more });
    };
    if (path === '') return leave(`${code(name)} was not found`, { hint: missingLauncherAdvice(name) });

    const installed = command.dialects.some(isMpi) ? await this.identify(path, hook) : undefined;
    const call = { ...received, installed };
    const launch = installed && !installed.dialect && !site.context.dialect ? undefined : launchOf(call);
    if (!launch) return leave(`${code(path)} is no launcher that Rankwise knows`);
    if (launch.isQuery) return undefined;
    const { dialect } = launch.reading;
    const obstacle = obstacleToProbing(launch, isThisMachine(call.host));
    if (obstacle) return leave(obstacle, { dialect });

    const isLocal = this.staysOnLaunchHost(call, launch);
    const missing = await missingProgram(launch, hook);
    // Another host may have a program that this one lacks, but then it is given by its path.
    if (missing && (isLocal || !missing.text.includes('/'))) {
      const hint = `The program ${code(missing.text)} does not exist, or is not executable. Build it, or mend its path, which counts from ${call.folder}.`;
      return leave(`${code(missing.text)} was not found`, { dialect, hint });
    }
    return this.watch(call, launch, isLocal && isThisMachine(call.host) ? 'machine' : 'network');
  }

  private async watch(call: Call, launch: Launch, reach: Reach): Promise<string> {
    const loop = this.launches
      .filter((other) => other instanceof WatchedLaunch)
      .reverse()
      .find((other) => other.call.site === call.site);
    const watched = loop?.join(call, launch) ? loop : new WatchedLaunch(call, launch, this.hosts);
    if (watched !== loop) this.launches.push(watched);
    const endpoint = await this.listener.open(reach, (rank) => watched.hearRank(rank).finally(this.options.onChange));

    const reference = (word: Value): string => `"\${${call.words.indexOf(word) + 1}}"`;
    const { pinningOnly } = this.options;
    const save = (text: string): string => this.save(text);
    const { replacements, variables } = probingOf(launch, { endpoint, pinningOnly, reference, save });
    const start = call.words.findIndex(({ text }) => !/^(exec|command)$/.test(text));
    const words = call.words.map((word, index) => replacements.get(word) ?? `"\${${index + 1}}"`).slice(start);
    return [...Object.entries(variables).map(([name, value]) => `${name}=${shellWord(value)}`), 'exec', ...words].join(
      ' ',
    );
  }

  private async identify(path: string, hook: Conversation): Promise<InstalledLauncher> {
    const { installed } = this.options;
    const launcher = installed.get(path) ?? launcherFrom(path, await ask(hook, `${shellWord(path)} --version`));
    installed.set(path, launcher);
    return launcher;
  }

  private staysOnLaunchHost(call: Call, launch: Launch): boolean {
    const placement = place(launch, this.hosts.hardware(call.site.context.hardware, call.host, []));
    if (launch.reading.dialect === 'slurm') return false;
    if (!isMpi(launch.reading.dialect)) return true;
    return (
      placement.outcome === 'placed' &&
      placement.ranks.every(({ host }) => isLoopback(host) || isSameHost(host, call.host))
    );
  }

  private save(text: string): string {
    return cached(this.savedFiles, text, () => {
      const path = join(this.options.scratch, `programs-${this.savedFiles.size}`);
      writeFileSync(path, text);
      return path;
    });
  }
}

/** The output of shell code that the hook runs, on its host and in its environment. */
function ask(hook: Conversation, shellCode: string): Promise<string> {
  hook.send(`ask:${shellCode}`);
  return hook.receive();
}

/** What `env PATH=… mpirun` sets. */
function wrapperAssignments({ wrappers }: Command): string {
  const path = wrappers.flat().find(({ text }) => text.startsWith('PATH='));
  return path ? `PATH=${shellWord(path.text.slice('PATH='.length))}` : '';
}

/** A launcher that finds no program says so best itself. */
async function missingProgram(launch: Launch, hook: Conversation): Promise<Value | undefined> {
  const { dialect } = launch.reading;
  if (dialect === 'torchrun' || dialect === 'msrun') return undefined;
  for (const segment of launch.segments) {
    const program = pinnedProgram(segment);
    const folderIds = ['wdir', 'gwdir', 'chdir'];
    const [folder] = [...valuesOf(segment.options, ...folderIds), ...valuesOf(launch.options, ...folderIds)];
    const enter = folder ? `cd ${shellWord(folder.text)} >/dev/null 2>&1; ` : '';
    const search = `PATH=${searchPath(dialect, searchedFirst(launch))}; [ -x "$(type -P ${shellWord(program?.text ?? '')})" ] && echo found`;
    if ((await ask(hook, enter + search)) !== 'found') return program;
  }
  return undefined;
}

import { readdirSync, readFileSync } from 'node:fs';

const TICKS_PER_SECOND = 100;

interface ProcessTime {
  pid: number;
  parent: number;
  ticks: number;
  ticksOfEndedChildren: number;
}

function readProcess(pid: string): ProcessTime[] {
  try {
    // proc(5): after the command's name come state, ppid, … utime, stime, cutime, cstime.
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ')
      .map(Number);
    const ticks = fields.slice(11, 15).reduce((sum, part) => sum + part);
    return [
      {
        pid: Number(pid),
        parent: fields[1] ?? 0,
        ticks,
        ticksOfEndedChildren: (fields[13] ?? 0) + (fields[14] ?? 0),
      },
    ];
  } catch {
    return []; // It has just ended.
  }
}

/** The CPU time used so far by these processes and their children, ended ones too. Linux only. */
export function cpuSeconds(pids: number[]): number {
  const processes = readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap(readProcess);
  const counted = processes.filter(({ pid, parent }) => pids.includes(pid) || pids.includes(parent));
  return counted.reduce((sum, { ticks }) => sum + ticks, 0) / TICKS_PER_SECOND;
}

/** The CPU time of the programs that this process has run to their end. */
export function endedChildrenSeconds(): number {
  return (readProcess(String(process.pid))[0]?.ticksOfEndedChildren ?? 0) / TICKS_PER_SECOND;
}

import { HTML_TAG } from '../frameworks/characters.ts';
import { COMMAND_NAME, soundsFixed } from '../frameworks/guesses.ts';
import type { Node } from '../languages/program.ts';
import type { Module } from '../project/index.ts';
import { unitOf } from '../semantic/bindings.ts';
import { find } from '../syntax/nodes.ts';
import type { Flow } from './trace.ts';

/** Untrusted data as it arrives at a sink. */
export interface Arrival {
  flow: Flow;
  /** The sink's file. */
  module: Module;
  /** The text before it, or nothing where it arrives whole. */
  lead: string;
  /** All the text that the sink is known to receive. */
  text: string;
  /** The parameter's or the property's name. */
  name: string;
  /** The last word of the function or property that takes it. */
  sink: string;
  /** The call or the assignment that takes it. */
  node: Node;
  /** The sink is known only by a name. */
  guess: boolean;
  /** That name is a common one, so the text must show what it is. */
  needsEvidence: boolean;
  /** The file is part of a web server, so its parameters probably come from requests. */
  servesRequests: boolean;
}

const SQL_QUOTED = /(\w[`"\]]?\s*=|\blike|\bin\s*\(|\bvalues\s*\([^)]*)\s*\\?'%*$/i;
/** It is about tables, whose names the program chooses. */
export const SQL_SCHEMA = /^\s*(alter|drop|create|pragma)\b|sqlite_master|information_schema/i;

/** It starts with a common program and its first argument, or with any program and an option. */
export const SHELL_COMMAND =
  /^ ?[a-z][\w.-]+( [a-z]+)? --?[a-z]|^ ?(sudo )?(git|hg|svn|npm|yarn|pip3?|docker|kubectl|helm|systemctl|iptables|ufw|ping|curl|wget|ssh|scp|rsync|tar|unzip|rm|mv|cp|cat|ls|du|mkdir|chmod|chown|mount|umount|kill|pkill|grep|lsof|openssl|ffmpeg|ffprobe|adb|useradd|usermod|nmcli|ifconfig|nslookup|dig|traceroute|zip|7za?|gzip|ln|echo|find|sed|ps|ip|gpg|mysql|mysqldump|psql|pg_dump|passwd|chpasswd|smbpasswd|userdel|crontab|service|apt-get|yum|podman|npx) /;

export const hasMarkup = ({ text, lead }: Arrival): boolean => HTML_TAG.test(text) || HTML_TAG.test(lead);

export const inSqlQuotes = ({ lead, name }: Arrival): boolean =>
  SQL_QUOTED.test(lead) && !SQL_SCHEMA.test(lead) && !soundsFixed(name);

export const isShellArgument = ({ lead, name }: Arrival): boolean =>
  /\S[ =]\\?["']?$/.test(lead) && !soundsFixed(name) && !COMMAND_NAME.test(name);

const isAboutLastSlash = ({ kind, value = '', parent }: Node): boolean =>
  kind === 'string'
    ? value === '/' && !/redirect/i.test(parent?.name ?? '') && parent?.kind !== 'assign'
    : kind === 'regex' && /\/[+*]?\$$/.test(value);

/** The address of the page itself, and no part of it that names another. */
export function isOwnAddress({ kind, origin, trail, lead }: Flow): boolean {
  const { name = '' } = origin;
  // A path that starts with two slashes names a host, and code that adds or drops a last slash sends the user there.
  if (kind === 'request' && !lead && find(unitOf(origin), isAboutLastSlash)) return false;
  const isOwn = kind === 'page' ? /^(href|pathname)$/ : /^(path|full_?path|get_full_path)$/;
  return isOwn.test(name) && !trail.some((it) => /^(search$|hash|query|get$|split|sub|slice)/.test(it.name ?? ''));
}

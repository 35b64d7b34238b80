import { entriesOf } from '../checks/workflow.ts';
import type { WalkthroughItem } from '../core/report.ts';
import type { Source } from '../syntax/source.ts';
import { type OpenFile, basePlace, groupsOf, headPlace } from './file.ts';
import { names, quoted } from './wording.ts';

interface Grant {
  /** Absent for the whole workflow. */
  job: string | undefined;
  /** `contents`, or empty for `write-all` and the like. */
  scope: string;
  /** `contents: write`. */
  name: string;
  line: number;
}

function grantsIn(source: Source): Grant[] {
  return entriesOf(source).flatMap(({ keys, text, line }) => {
    const job = keys[0] === 'jobs' ? keys[1] : undefined;
    if (keys[job ? 2 : 0] !== 'permissions') return [];
    const grants = text
      .replace(/["']/g, '')
      .matchAll(/([\w-]+): *(?:read|write|none)(?![\w-])|\b(?:read|write)-all\b|\{\}/g);
    return [...grants].map(([whole, scope = '']) => ({
      job,
      scope,
      name: whole === '{}' ? 'permissions: {}' : whole,
      line,
    }));
  });
}

function itemsOf(open: OpenFile): WalkthroughItem[] {
  const [olds, news] = [grantsIn(open.before), grantsIn(open.after)];
  const granted = news.filter((now) => !olds.some(({ job, name }) => job === now.job && name === now.name));
  const dropped = olds.filter((old) => !news.some(({ job, scope }) => job === old.job && scope === old.scope));
  const describe = (grants: Grant[], verb: string, placeOf: typeof headPlace): WalkthroughItem[] =>
    groupsOf(grants, ({ job }) => job).map((group) => {
      const [{ job, line }] = group;
      const text = `${job ? `The job ${quoted(job)}` : 'The workflow'} ${verb} ${names(group, 4)}`;
      return { kind: 'permission', ...placeOf(open, line), text };
    });
  return [...describe(granted, 'now has', headPlace), ...describe(dropped, 'no longer asks for', basePlace)];
}

/** What the workflows' tokens may do. A lone hunk does not show whose permissions it holds. */
export function permissionItems(files: OpenFile[]): WalkthroughItem[] {
  return files
    .filter(({ after, file }) => after.language === 'workflow' && file.status !== 'deleted' && !file.partial)
    .flatMap(itemsOf);
}

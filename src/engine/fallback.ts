import { messageOf } from '../core/errors.ts';
import { hasProgramModel, isOtherProgram } from '../languages/names.ts';
import type { Span } from '../languages/program.ts';
import type { FileRole } from '../change/role.ts';
import type { Revision } from '../checks/tool.ts';
import type { LineMap } from './sides.ts';

/** Says so where added code was not read as a whole program. */
export function fallbackOf({ file, after: source }: Revision, role: FileRole, lines: LineMap): string | undefined {
  if (role !== 'source') {
    const isForeign = hasProgramModel(source.language) && (role === 'vendored' || role === 'generated');
    return isForeign ? `taken for ${role} code, which few rules read` : undefined;
  }
  if (!hasProgramModel(source.language)) {
    return isOtherProgram(source.path) ? 'read as text: there is no parser for its language' : undefined;
  }
  if (file.partial) return "only the patch's lines were read";
  // An error with no extent is a token that the parser supplied, so nothing was lost.
  const hidesAddedCode = ({ start, end, line, endLine }: Span): boolean => {
    for (let each = line; start < end && each <= endLine; each++) if (lines.added.has(each)) return true;
    return false;
  };
  try {
    const broken = source.program?.errors.find(hidesAddedCode);
    return broken && `read partly as text: the parser could not follow line ${broken.line}`;
  } catch (error) {
    return `read as text: ${messageOf(error)}`;
  }
}

import type { Tool } from '../tool.ts';
import { bufferOverflow } from './buffer-overflow.ts';
import { danglingReturn } from './dangling-return.ts';
import { doubleFree } from './double-free.ts';
import { formatString } from './format-string.ts';
import { sizeOverflow } from './size-overflow.ts';
import { unboundedCopy } from './unbounded-copy.ts';
import { uncheckedAllocation } from './unchecked-allocation.ts';
import { useAfterFree } from './use-after-free.ts';
import { wrongSize } from './wrong-size.ts';

export const memoryTools: Tool[] = [
  unboundedCopy,
  bufferOverflow,
  formatString,
  wrongSize,
  sizeOverflow,
  useAfterFree,
  doubleFree,
  danglingReturn,
  uncheckedAllocation,
];

import type { Tool } from '../tool.ts';
import { hiddenRoute } from './hidden-route.ts';
import { oldGo } from './old-go.ts';
import { shadowedAssignment } from './shadowed-assignment.ts';
import { shape } from './shape.ts';

export const trapTools: Tool[] = [shape, hiddenRoute, oldGo, shadowedAssignment];

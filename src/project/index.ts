export { moduleOf, variantOf } from './project.ts';
export { Projects, type ProjectsSetup, openProjects, projectsOf } from './projects.ts';
export type { Definition, Found, Module, Project, Site } from './types.ts';

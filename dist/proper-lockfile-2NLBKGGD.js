import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{require_proper_lockfile}from"./chunk-M5EZO3H2.js";import"./chunk-V4FZX3SB.js";export default require_proper_lockfile();

import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{require_proper_lockfile}from"./chunk-CZWAARJI.js";import"./chunk-SORVOMMK.js";export default require_proper_lockfile();

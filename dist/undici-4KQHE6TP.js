import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{require_undici}from"./chunk-QJGJSHQB.js";import"./chunk-SORVOMMK.js";export default require_undici();

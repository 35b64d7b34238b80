import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{readReport}from"./chunk-SM3F6JCU.js";import"./chunk-63TVWKRB.js";import"./chunk-SPSGAOC4.js";import"./chunk-CF53L3MW.js";import"./chunk-YPBIKRH7.js";import"./chunk-3SFO5ISD.js";import"./chunk-6U3DFM6F.js";import"./chunk-SORVOMMK.js";export{readReport};

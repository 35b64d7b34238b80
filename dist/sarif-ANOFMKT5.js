import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{renderSarif}from"./chunk-OT6FT6FA.js";import"./chunk-IGYC6M5R.js";import"./chunk-YPBIKRH7.js";import"./chunk-PMCWZVNS.js";import"./chunk-SORVOMMK.js";export{renderSarif};

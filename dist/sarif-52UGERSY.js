import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{renderSarif}from"./chunk-ADWJTQTS.js";import"./chunk-FCOAIGD4.js";import"./chunk-YPBIKRH7.js";import"./chunk-PMCWZVNS.js";import"./chunk-SORVOMMK.js";export{renderSarif};

import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{didYouMean,plainKey,spelling}from"./chunk-QIO67FVZ.js";import"./chunk-SORVOMMK.js";export{didYouMean,plainKey,spelling};

import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{didYouMean,plainKey,spelling}from"./chunk-AKXE4DZJ.js";import"./chunk-SORVOMMK.js";export{didYouMean,plainKey,spelling};

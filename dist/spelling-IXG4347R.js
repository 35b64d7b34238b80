import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{didYouMean,plainKey,spelling}from"./chunk-OABFW3CM.js";import"./chunk-YH7EKQ4P.js";import"./chunk-SORVOMMK.js";export{didYouMean,plainKey,spelling};

import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
function compareText(a,b){return a<b?-1:a>b?1:0}function countWhile(sorted,test){let[low,high]=[0,sorted.length];for(;low<high;){let middle=low+high>>1;test(sorted[middle])?low=middle+1:high=middle}return low}export{compareText,countWhile};

// Two kinds of work go faster under flags of V8's that hold for the whole process. Only a program that
// owns its process may set those, so it supplies these functions: see system/v8.ts.

type Around = <Result>(work: () => Result) => Result;

export const tuning: { optimisingWasm?: Around; withoutInlining?: Around } = {};

// The modules that start a process or a thread from a bundle, without their endings.
export const KERNEL_ENTRIES = ['kernel/bin', 'kernel/jupyter/main', 'kernel/jupyter/worker'];
export const HARNESS_ENTRY = 'harness/bin';
export const ENTRIES = [...KERNEL_ENTRIES, HARNESS_ENTRY];

// The part of an Emscripten program that the page uses.

interface FileNode {
    atime: number;
    mtime: number;
    ctime: number;
    contents: Uint8Array | null;
    usedBytes: number;
    stream_ops: Record<string, (...values: unknown[]) => unknown>;
}

interface FileStream {
    path: string;
    flags: number;
    node: FileNode;
}

interface Files {
    ErrnoError: new (errno: number) => Error;
    analyzePath(path: string): { exists: boolean; path: string; object: FileNode };
    close(stream: FileStream): void;
    getPath(node: FileNode): string;
    isFile(mode: number): boolean;
    mkdirTree(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array<ArrayBuffer>;
    rename(from: string, to: string): void;
    stat(path: string): { mode: number };
    unlink(path: string): void;
    writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
    chdir(path: string): void;
}

interface Program {
    FS: Files;
    Asyncify: { currData: number | null; whenDone(): Promise<number> };
    exitJS(status: number): never;
    SDL2?: { audioContext?: AudioContext };
    ctx?: WebGL2RenderingContext;
    ccall(name: string, result: null, types: string[], values: unknown[]): void;
}

interface Window {
    /** For tests and tools: see docs/web.md. */
    dunlin: { ended: Promise<number>; program?: Program };
}

// What the editor and the workbench tell each other. See src/web/editor.rs and src/app/panels/code/marks.rs.

interface EditorText {
  /** It changes when another program is opened. */
  opening: number;
  names: string[];
  file: number;
  text: string;
  language: "javascript" | "html" | "c" | "java";
  dialect: string;
  hasTabs: boolean;
  isReadOnly: boolean;
}

/** Lines count from 1 in the file that is shown. */
interface EditorMarks {
  bands: { line: number; role: "places" | "draws" | "caller" | "current"; depth: number }[];
  dimmed: number[];
  /** From a line, to a line, at a depth. */
  bars: [number, number, number][];
  gloss: string | null;
  problems: { line: number; columns: [number, number]; severity: "error" | "warning" | "note"; text: string }[];
  breakpoints: number[];
  offer: number | null;
}

/** Left, top, width and height, in the workbench. */
type EditorBox = [number, number, number, number];

interface EditorPlace {
  rect: EditorBox | null;
  hole: EditorBox | null;
  zoom: number;
  isInForm: boolean;
}

/** Tells the workbench of something that the reader has done. */
type EditorAct = (act: string, details?: object) => void;

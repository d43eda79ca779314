import { pool } from "../lib/pool.ts";

export default pool.tools;

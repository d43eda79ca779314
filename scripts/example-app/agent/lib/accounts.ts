export declare function listAccounts(tenant: string): Promise<{ id: string; name: string }[]>;
export declare function tokenFor(tenant: string, accountId: string): Promise<string>;

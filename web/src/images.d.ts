declare module "*.png" {
  const dataAddress: string;
  export default dataAddress;
}

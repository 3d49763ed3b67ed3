// Keeps these templates out of the client's module.
module starter

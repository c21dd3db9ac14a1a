mod advice;
mod errands;
